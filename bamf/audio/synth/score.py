"""The music as written: a twelve-bar blues in D minor, in swung eighths.

A dot is a rest, a dash holds the note before, and a plus joins a chord. Each part is a whole number of choruses, or of
bars that divide one, so any of them can sound with any other.

    Dm | Dm | Dm | Dm | Gm | Gm | Dm | Dm | Bb7 | A7 | Dm | A7
"""

BEAT = 0.5  # seconds
SWING = 0.64  # the share of a beat that its first eighth takes
CHORUS = 12 * 4 * BEAT

BASS = """
    D2 . . . F2 . G#2 A2    | . . D2 . A1 . . C#2     | D2 . . . F2 . G#2 A2    | . . D3 . C3 . A2 .
    G2 . . . Bb2 . C#3 D3   | . . G2 . F2 . E2 .      | D2 . . . F2 . G#2 A2    | . . D2 . F2 . A2 .
    Bb2 . . . F2 . Bb1 .    | A1 . . . E2 . G2 C#2    | D2 . F2 . G2 . G#2 .    | A2 . . . A1 . . C#2
"""

# The tune has three choruses: the theme, an answer to it, and bare chords that give the ear a rest.
TUNE = """
    . . A4 . D5 . E5 F5     | - - . D5 - - . .        | . . A4 . D5 . E5 F5     | - - G#5 A5 - - . .
    . . Bb5 . A5 . G5 D5    | - - . Bb4 - - . .       | . . A5 . G5 . F5 D5     | - - . A4 - - . .
    . . D5 F5 G#5 - F5 D5   | E5 - - C#5 - - A4 .     | D5 - - - . . . .        | . . . . . . . .

    A5 . . A5 G#5 G5 F5 .   | D5 . . . . . . .        | A5 . . A5 G#5 G5 F5 .   | D5 . F5 D5 - - . .
    D5 . . D5 C5 Bb4 A4 .   | G4 . Bb4 E5 - - . .     | F5 . . E5 D5 . A4 .     | . . F4 A4 C5 . E5 -
    D5+F5 - - . . . G#4 .   | G4+C#5 - - . . E5 G5 E5 | F5 . D5 . A4 . F4 .     | E4+C#5 - - - . . . .

    F4+A4+E5 - - - . . . .  | . . . . . . . .         | . . . F4+A4+D5 - - . .  | . . . . . . . .
    F4+Bb4+D5 - - - . . . . | . . . E4+Bb4+D5 - - . . | F4+A4+E5 - - - . . . .  | . . . . . . A5 .
    G#4+D5+F5 - - - . . . . | G4+C#5+F5 - - - E5 - . . | F4+A4+D5 - - - . . . . | . . . . . . . .
"""

STRINGS = """
    D4+A4 - - - - - - -     | D4+Bb4 - - - - - - -    | D4+A4 - - - - - - -     | F4+G#4 - - - F4+A4 - - -
    G4+Bb4 - - - - - - -    | E4+Bb4 - - - - - - -    | F4+A4 - - - - - - -     | E4+A4 - - - - - - -
    D4+G#4 - - - - - - -    | C#4+G4 - - - - - - -    | D4+F4 - - - - - - -     | C#4+Bb4 - - - - - - -
"""

BRASS = """
    F4+A4+D5 . . F4+A4+D5 . . . .     | . . D4 F4 G4 G#4 A4 .
    F4+A4+D5 . . F4+A4+D5 . . . .     | . . D5 C5 A4 G#4 G4 F4
    G4+Bb4+D5 . . G4+Bb4+D5 . . . .   | . . G4 Bb4 C5 C#5 D5 .
    F4+A4+D5 . . F4+A4+D5 . . . .     | . . D4 F4 G4 G#4 A4 .
    G#4+D5+F5 - - G#4+D5+F5 . . . .   | G4+C#5+E5 - - G4+C#5+E5 . . . .
    F4+A4+D5 . . . . . . .            | . G4+C#5 . G4+C#5 . . A4 C#5
"""

RUNNING_BASS = """
    D3 D3 A2 D3 F3 D3 A2 D3     | D3 D3 A2 D3 F3 D3 A2 D3    | D3 D3 A2 D3 F3 D3 A2 D3 | D3 D3 A2 D3 F3 D3 A2 D3
    G3 G3 D3 G3 Bb3 G3 D3 G3    | G3 G3 D3 G3 Bb3 G3 D3 G3   | D3 D3 A2 D3 F3 D3 A2 D3 | D3 D3 A2 D3 F3 D3 A2 D3
    Bb2 Bb2 F3 Bb2 D3 Bb2 F3 D3 | A2 A2 E3 A2 C#3 A2 E3 C#3  | D3 D3 A2 D3 F3 D3 A2 D3 | A2 A2 E3 A2 G3 E3 C#3 A2
"""

# A drum pattern says how hard each eighth is hit, from 1 to 9.
BRUSH_TAPS = "..7....2 ..7...72 ..7....2 ..7.3.74"
BRUSH_SWEEPS = "7...7..."
WOODBLOCK = "7.3.5.3. 7.3.5.34"
KICK = "9..6..5. 9..6.... 9..6..5. 9...7..."
SNARE = "..9...9. ..9..39. ..9...9. ..9.5678"
RIDE = "7.957.95"
