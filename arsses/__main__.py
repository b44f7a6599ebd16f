from arsses.cli.main import main

main()
