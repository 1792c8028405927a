// Written by `redline init`, which also updates it. `redline init --remove` takes it out.
// It points the made-refine overlay at Redline, in the dev server alone.
export declare function withRedline<Config>(config: Config): Config;
