"""Invitations to a seat, to a league and to the site: mailing them, and answering them."""
