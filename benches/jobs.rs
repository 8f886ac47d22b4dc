//! Every job through the library, on each shape of input at its usual size.
//!
//!     cargo bench -p subreg-benches -- 'logistic'

use std::{cell::LazyCell, time::Duration};

use criterion::{Criterion, Throughput};
use subreg_benches::{JOBS, SHAPES};

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for shape in &SHAPES {
        let rows = shape.sizes[1];
        let workload = LazyCell::new(|| shape.workload(rows).expect("the shapes can be sampled"));
        let mut group = criterion.benchmark_group(shape.name);
        group.throughput(Throughput::Elements(rows as u64));
        for job in JOBS {
            group.bench_function(job.name, |bencher| {
                let workload = &*workload;
                bencher.iter(|| (job.library)(workload).expect("the job is within the limits"));
            });
        }
    }
    criterion.final_summary();
}
