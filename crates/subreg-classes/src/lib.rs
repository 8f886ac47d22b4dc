//! The SL, SP, LT, PT, LTT and TSL families, with patterns, grammars and their notation.
