from necrodesk.cli import main

main()
