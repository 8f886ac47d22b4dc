//! Finite automata over arbitrary symbols, with exact tests for the subregular classes.
