/** Lines of JSON, however they are cut into chunks. `onAlive` is called for blank ones too. */
export async function* linesOf<Line>(
  body: NonNullable<Response["body"]>,
  onAlive = () => {},
): AsyncGenerator<Line> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let done = false; !done; ) {
    const chunk = await reader.read();
    onAlive();
    done = chunk.done;
    const lines = (rest + (chunk.value ?? "\n")).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) if (line.trim()) yield JSON.parse(line);
  }
}
