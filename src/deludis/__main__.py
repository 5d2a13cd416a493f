"""`python -m deludis`."""

from deludis.cli import main

if __name__ == "__main__":
    main()
