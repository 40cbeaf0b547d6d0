/** The launcher saves, at exit, what one run compiled. A run that stopped early would leave every later one slow. */
export function skipCodeCache(): void {
  process.removeAllListeners("exit");
}
