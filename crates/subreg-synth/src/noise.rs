//! Label noise.

use subreg_core::Dataset;

use crate::{
    Error,
    random::{Purpose, Random},
};

/// `data` with a `share` of its labels flipped: the nearest whole number of rows, chosen uniformly.
/// With one seed, a larger share flips the same rows and more.
///
/// ```
/// use subreg_core::{Dataset, Tokenizer};
///
/// let data = Dataset::labelled([("a", true); 10], Tokenizer::Characters)?;
/// let noisy = subreg_synth::flip_labels(&data, 0.3, 1)?;
/// assert_eq!(noisy.labels().unwrap().iter().filter(|&&label| !label).count(), 3);
/// # Ok::<(), subreg_synth::Error>(())
/// ```
pub fn flip_labels(data: &Dataset, share: f64, seed: u64) -> Result<Dataset, Error> {
    if !(0.0..=1.0).contains(&share) {
        return Err(Error::Share(share));
    }
    let mut labels = data.labels().ok_or(Error::Unlabelled)?.to_vec();
    let flips = (share * labels.len() as f64).round() as usize;
    let rows = Random::new(seed, Purpose::Noise).shuffled(0..labels.len());
    for row in rows.into_iter().take(flips) {
        labels[row] = !labels[row];
    }
    Ok(data.clone().with_labels(labels)?)
}
