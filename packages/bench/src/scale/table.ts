export const row = (title: string, ...cells: string[]): void =>
  console.log(title.padEnd(52) + cells.map((cell) => cell.padStart(10)).join(''))
