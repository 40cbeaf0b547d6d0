// Stands in for secretlint's profiler, which keeps every mark for ever and searches them all for each new one.
export const secretLintProfiler = { mark(): void {} };
