// Python's objects and arrays, with their lifetimes and errors handled as C++ does.
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <cstring>
#include <stdexcept>
#include <type_traits>
#include <utility>

// A Python exception has been set, and is on its way out.
struct Raised {};

inline void require(bool condition, const char* otherwise) {
  if (!condition) throw std::invalid_argument(otherwise);
}

class Object {
 public:
  Object() = default;
  // Takes over a new reference. Null means that the call which made it has failed.
  explicit Object(PyObject* owned) : pointer_(owned) {
    if (!owned) throw Raised();
  }
  Object(const Object& other) : pointer_(Py_XNewRef(other.pointer_)) {}
  Object(Object&& other) noexcept : pointer_(other.release()) {}
  Object& operator=(Object other) {
    std::swap(pointer_, other.pointer_);
    return *this;
  }
  ~Object() { Py_XDECREF(pointer_); }

  static Object borrowed(PyObject* other) { return Object(Py_XNewRef(other)); }
  template <class... Values>
  static Object build(const char* format, Values... values) {
    return Object(Py_BuildValue(format, values...));
  }

  PyObject* get() const { return pointer_; }
  PyObject* release() { return std::exchange(pointer_, nullptr); }
  bool is_none() const { return pointer_ == Py_None; }
  double number() const { return checked(PyFloat_AsDouble(pointer_)); }
  int integer() const { return checked(PyLong_AsLong(pointer_)); }
  bool truth() const { return checked(PyObject_IsTrue(pointer_)); }
  int size() const { return checked(PySequence_Size(pointer_)); }

  Object field(const char* name) const { return Object(PyObject_GetAttrString(pointer_, name)); }
  Object operator[](int at) const { return Object(PySequence_GetItem(pointer_, at)); }
  Object operator[](const Object& key) const { return Object(PyObject_GetItem(pointer_, key.get())); }
  template <class... Objects>
  Object operator()(const Objects&... arguments) const {
    return Object(PyObject_CallFunctionObjArgs(pointer_, arguments.get()..., nullptr));
  }
  void append(const Object& item) { checked(PyList_Append(pointer_, item.get())); }

 private:
  template <class Number>
  static Number checked(Number value) {
    if (value == -1 && PyErr_Occurred()) throw Raised();
    return value;
  }

  PyObject* pointer_ = nullptr;
};

// Numbers Python's values from zero, so that equal ones have the same number.
class Numbering {
 public:
  int operator()(const Object& value) {
    Object next(PyLong_FromSsize_t(PyDict_GET_SIZE(numbers_.get())));
    return Object::borrowed(PyDict_SetDefault(numbers_.get(), value.get(), next.get())).integer();
  }

 private:
  Object numbers_{PyDict_New()};
};

// The cells of a contiguous NumPy array of doubles, floats or 32-bit integers.
template <class Cell>
class Array {
 public:
  explicit Array(const Object& source) {
    int flags = PyBUF_C_CONTIGUOUS | PyBUF_FORMAT | (std::is_const_v<Cell> ? 0 : PyBUF_WRITABLE);
    if (PyObject_GetBuffer(source.get(), &view_, flags)) throw Raised();
    const char* format = std::is_integral_v<Cell> ? "i" : sizeof(Cell) == 4 ? "f" : "d";
    if (std::strcmp(view_.format, format)) {
      PyBuffer_Release(&view_);
      throw std::invalid_argument("an array has the wrong type of number");
    }
  }
  Array(const Array&) = delete;
  ~Array() { PyBuffer_Release(&view_); }

  Cell* data() const { return static_cast<Cell*>(view_.buf); }
  Cell& operator[](Py_ssize_t at) const { return data()[at]; }
  Py_ssize_t size() const { return view_.len / sizeof(Cell); }

 private:
  Py_buffer view_;
};
