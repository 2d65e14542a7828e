import textwrap


def settings() -> None:
    """List the keys of --set."""
    from genewire.catalogue import catalogue

    for group in catalogue():
        print(f"{group.title}")
        for setting in group.settings:
            default = f"  [default: {setting.default}]" if setting.default else ""
            print(f"  {setting.key}={'|'.join(setting.choices) or setting.kind.upper()}{default}")
            print(
                textwrap.fill(setting.help, 96, initial_indent=" " * 6, subsequent_indent=" " * 6)
            )
        print()
