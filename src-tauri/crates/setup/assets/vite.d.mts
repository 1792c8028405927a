export declare function withRedline<Config>(config: Config): Config;
