// Binary heaps with the least `key` first. The standard library's cannot replace their top, and
// sift all the way down among equal keys.
#pragma once

#include <algorithm>
#include <cstddef>

namespace barrow {

template <class T>
void makeHeap(T* heap, ptrdiff_t size) {
  std::make_heap(heap, heap + size, [](const T& a, const T& b) { return a.key > b.key; });
}

// `size` counts the entries before this one.
template <class T>
void addToHeap(T* heap, ptrdiff_t size, T entry) {
  for (; size > 0 && heap[(size - 1) / 2].key > entry.key; size = (size - 1) / 2) {
    heap[size] = heap[(size - 1) / 2];
  }
  heap[size] = entry;
}

template <class T>
void replaceTop(T* heap, ptrdiff_t size, T entry) {
  ptrdiff_t place = 0;
  for (ptrdiff_t child = 1; child < size; child = 2 * place + 1) {
    child += static_cast<int>(child + 1 < size && heap[child + 1].key < heap[child].key);
    if (!(heap[child].key < entry.key)) break;
    heap[place] = heap[child];
    place = child;
  }
  heap[place] = entry;
}

}  // namespace barrow
