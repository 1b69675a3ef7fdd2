"""Victims of the Webmind, Walter O'Hara's variant. Rule numbers here are the variant's own.

It hooks into the game at these points, and at no others:

    an assault is won     conversion.assault_won, which alone asks whether the variant is on
    a unit dies           placing.forget_victor
    strength              comrades.has_fury and comrades.holds_back
    a unit fires          comrades.note_fire
    a dust phase ends     placing.place_the_rest
"""
