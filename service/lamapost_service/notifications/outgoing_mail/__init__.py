"""Mail out: to whom it goes, what it says, and handing it to a server."""

# Every mail of ours starts with this, so that the reply reader knows a quote of one.
OUR_MAIL_MARK = "[lamapost]"
