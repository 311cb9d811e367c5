#!/usr/bin/env python
from gameportal.cli import main

if __name__ == "__main__":
    main()
