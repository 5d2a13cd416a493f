"""The browser board: a server that keeps no game, and its page. Private.

The page's addresses are public and are described in docs/browser.md. The routes under `/_api`
serve that page alone, and change with it.
"""
