//! Uniform, near-miss and noisy samples of regular languages.
