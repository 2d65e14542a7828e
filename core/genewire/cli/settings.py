import textwrap


def settings() -> None:
    """List the methods, and the keys of --set."""
    from genewire.catalogue import Setting, catalogue

    explained: list[Setting] = []
    for group in catalogue():
        print(f"{group.title} (--method {group.key})" if group.purpose else group.title)
        lines = [group.purpose] if group.purpose else []
        if known := [setting.key for setting in group.settings if setting in explained]:
            lines.append(f"As above: {', '.join(known)}.")
        for line in lines:
            print(_wrapped(line, 2))
        for setting in (own for own in group.settings if own.key not in known):
            default = f"  [default: {setting.default}]" if setting.default else ""
            print(f"  {setting.key}={'|'.join(setting.choices) or setting.kind.upper()}{default}")
            print(_wrapped(setting.help, 6))
        explained += group.settings
        print()


def _wrapped(text: str, indent: int) -> str:
    return textwrap.fill(text, 96, initial_indent=" " * indent, subsequent_indent=" " * indent)
