const WORDS: Record<string, string> = {
  "O-O-O": "castles long",
  "O-O": "castles short",
  K: "king",
  Q: "queen",
  R: "rook",
  B: "bishop",
  N: "knight",
  x: "takes",
  "=": "promotes to",
  "+": "check",
  "#": "checkmate",
};

/** `Nxf3+` as "knight takes f3 check". */
export const speak = (san: string) =>
  (san.match(/O-O-O|O-O|[a-h][1-8]|./g) ?? []).map((part) => WORDS[part] ?? part).join(" ");
