"""How the site is doing: what `lamapost doctor` and the operator's pages find."""
