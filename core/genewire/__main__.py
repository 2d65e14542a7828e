from genewire.cli import main

main()
