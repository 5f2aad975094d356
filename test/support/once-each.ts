/** A pure function that works out each distinct input once, for simulations whose draws repeat. */
export function onceEach<Input, Output>(compute: (input: Input) => Output): (input: Input) => Output {
  const known = new Map<string, Output>();
  return (input) => {
    const key = JSON.stringify(input);
    const output = known.get(key) ?? compute(input);
    known.set(key, output);
    return output;
  };
}
