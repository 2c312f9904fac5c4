"""People's names: pinyin, searching and namesakes. Pure."""
