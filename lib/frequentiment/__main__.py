from frequentiment.cli import main

main()
