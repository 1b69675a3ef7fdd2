"""Round robins, Swiss tournaments and ladders, which run themselves once started."""
