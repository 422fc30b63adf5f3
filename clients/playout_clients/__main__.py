from playout_clients.cli import main

main()
