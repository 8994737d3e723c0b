/** Blue is `changed`, amber `blocked`, red `crashed` and `pale` not reached. Always give an icon and a word too. */
export type Tone =
  'neutral' | 'accent' | 'ok' | 'changed' | 'blocked' | 'crashed' | 'pale' | 'info' | 'warning' | 'error'
