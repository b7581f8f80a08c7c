//! What a solver's searches share.

use crate::heuristic_cache::HeuristicCache;
use crate::options::Options;
use crate::page_pool::SharedPages;
use crate::thread_budget::ThreadBudget;

pub(crate) struct Resources {
    pub heuristics: HeuristicCache,
    pub threads: ThreadBudget,
    pub pages: SharedPages,
}

impl Resources {
    pub fn new(options: Options) -> Resources {
        Resources {
            threads: ThreadBudget::new(options.threads),
            pages: SharedPages::new(options.memory_limit),
            heuristics: HeuristicCache::new(options),
        }
    }
}
