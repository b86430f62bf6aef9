from handbook import CHUNKS
from index import best_chunks, words

question = "What is the price for punctures in the workshop?"


def shared_words(chunk_id: str) -> int:
    asked = words(question)
    return sum(word in asked for word in words(CHUNKS[chunk_id]))


by_count = sorted(CHUNKS, key=shared_words, reverse=True)
print("By counting words:", by_count[:2])
print("By BM25:", best_chunks(question))
