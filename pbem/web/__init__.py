"""The board and the club's pages. They name no game, and know no rule."""
