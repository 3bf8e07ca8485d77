// Exports a table of kernels from a file that Highway compiles once for each target.
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses)
// The file defines kTable<T> in its target's namespace, and says BARROW_TABLE_ENTRIES there. Under
// HWY_ONCE it says BARROW_EXPORT_TABLES, which defines getter<float>() and getter<double>().
#define BARROW_TABLE_ENTRIES(Table)                           \
  const Table<float>* floatTable() { return &kTable<float>; } \
  const Table<double>* doubleTable() { return &kTable<double>; }

#define BARROW_EXPORT_TABLES(Table, getter)      \
  HWY_EXPORT(floatTable);                        \
  HWY_EXPORT(doubleTable);                       \
  template <>                                    \
  const Table<float>& getter<float>() {          \
    return *HWY_DYNAMIC_DISPATCH(floatTable)();  \
  }                                              \
  template <>                                    \
  const Table<double>& getter<double>() {        \
    return *HWY_DYNAMIC_DISPATCH(doubleTable)(); \
  }
// NOLINTEND(bugprone-macro-parentheses)
