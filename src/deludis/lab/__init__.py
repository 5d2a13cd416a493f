"""Testing readings against a source's own claims. Private: use `deludis lab`."""
