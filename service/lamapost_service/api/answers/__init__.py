"""How the spec describes answers. An answer is declared once, as the `TypedDict` that its handler
returns, and `schemas` makes a marshmallow schema from that."""
