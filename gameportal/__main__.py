from gameportal.cli import main

main()
