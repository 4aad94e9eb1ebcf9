"""Where the `necrodesk` command starts."""

from necrodesk.starting import building_to_last


def main() -> None:
    with building_to_last():
        from necrodesk import cli
    cli.main()


if __name__ == "__main__":
    main()
