"""Tables as people save them: what every reader of text or workbooks is built on."""
