/** `rule` is also the property of an edge case that holds its verdict. */
export const RULES = [
  { rule: 'strict', options: undefined },
  { rule: 'zip215', options: { zip215: true } },
];
