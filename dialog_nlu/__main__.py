from dialog_nlu.cli.main import main

main()
