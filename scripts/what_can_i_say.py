"""Prints the manual's page of things to say, which the grammar itself checks and explains."""

from parlor.language.help import topics

print("""<!-- Made by scripts/generate from src/parlor/language. -->

# What can I say?

Everything here can be spoken or typed. These are examples from a grammar, so the parts combine:
"okay, the g knight to echo two, please" works. Negation ("not e4"), questions ("should I castle?")
and other talk do nothing. [Playing](playing.md) explains questions, corrections and strikes.""")
for topic in topics():
    print(f"\n## {topic.title}\n\n| Say | It means |\n|---|---|")
    for example in topic.examples:
        print(f"| {example.say} | {example.means} |")
