"""From a reply's own lines to what they ask for, by the words in `locales/*/words.toml`."""
