from archline.cli import main

main()
