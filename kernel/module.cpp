// csl_ros._kernel. csl_ros/_kernel.pyi says what each function takes and gives.
#include <memory>
#include <new>

#include "algebra.hpp"
#include "boxes.hpp"
#include "lattice.hpp"

namespace {

constexpr const char* LATTICE = "csl_ros.lattice";

Object none() { return Object::borrowed(Py_None); }

Lattice& lattice_in(const Object& capsule) {
  void* lattice = PyCapsule_GetPointer(capsule.get(), LATTICE);
  if (!lattice) throw Raised();
  return *static_cast<Lattice*>(lattice);
}

Lattice::Shares shares_in(const Object& pairs) {
  Lattice::Shares shares;
  for (int at = 0; at < pairs.size(); ++at) shares[pairs[at][0].integer()] = pairs[at][1].number();
  return shares;
}

Object search(const Object& given) {
  auto lattice = std::make_unique<Lattice>(given[0], given[1], given[2], given[3], given[4], given[5]);
  Object endings(PyList_New(0));
  for (auto [derivation, score] : lattice->endings())
    endings.append(Object::build("(iNd)", derivation, lattice->steps(derivation).release(), score));
  Object capsule(PyCapsule_New(lattice.get(), LATTICE, [](PyObject* own) {
    delete static_cast<Lattice*>(PyCapsule_GetPointer(own, LATTICE));
  }));
  lattice.release();
  return Trie::tuple_of({capsule, endings});
}

Object reached(const Object& given) {
  Object found(PyList_New(0));
  for (auto [derivation, score] : lattice_in(given[0]).reached(given[1].integer()))
    found.append(Object::build("(id)", derivation, score));
  return found;
}

Object marginals(const Object& given) {
  return lattice_in(given[0]).marginals(shares_in(given[1]), given[2].integer());
}

Object parting(const Object& given) {
  const Lattice &own = lattice_in(given[0]), &guided = lattice_in(given[1]);
  return Object::build("i", own.parting_from(guided, shares_in(given[2]), given[3].number()));
}

Object outline(const Object& given) {
  Object steps = given[0], orders(PyList_New(0)), clauses(PyList_New(0));
  Trie trie(given[1]);
  auto close = [&](int node) {
    Object parts = Trie::tuple_of(trie.parts(node));
    clauses.append(Trie::tuple_of({trie.shape(trie[node].previous), trie.shape(node), parts}));
  };
  int node = 0;
  for (int at = 0; at < steps.size(); ++at) {
    int next = trie.after(node, steps[at]);
    if (next == NONE) return none();
    int step = trie[next].step;
    orders.append(Object::build("(Ni)", trie.order(node, trie.meaning_in(step).kind).release(), role_in(step)));
    if (opens(role_in(step))) close(node);
    node = next;
  }
  if (!trie[node].filled.is_complete()) return none();
  close(node);
  return Trie::tuple_of({orders, clauses});
}

// The rows of an array of doubles, as structs.
template <class Row>
struct Rows : Array<const double> {
  explicit Rows(const Object& source) : Array(source), count(size() * sizeof(double) / sizeof(Row)) {}
  const Row* begin() const { return reinterpret_cast<const Row*>(data()); }
  const Row* end() const { return begin() + count; }
  Py_ssize_t count;
};

template <double (Footprint::*measure)(const Footprint&) const>
Object pairwise(const Object& given) {
  Rows<Footprint> own(given[0]), others(given[1]);
  Array<double> table(given[2]);
  require(table.size() == own.count * others.count, "the table does not fit the footprints");
  double* cell = table.data();
  for (const Footprint& one : own)
    for (const Footprint& other : others) *cell++ = (one.*measure)(other);
  return none();
}

Object supports(const Object& given) {
  Rows<Box> boxes(given[0]);
  Object found(PyList_New(0));
  for (int row = 0; row < boxes.count; ++row)
    if (auto [lower, is_inside] = support_of(row, boxes.begin(), boxes.count, given[1].number()); lower >= 0)
      found.append(Object::build("(iiN)", row, lower, PyBool_FromLong(is_inside)));
  return found;
}

// The first spot at which a footprint has `least` room within the areas, and from the obstacles.
Object free_spot(const Object& given) {
  Rows<Footprint> own(given[0]), areas(given[2]), obstacles(given[3]);
  Rows<std::array<double, 2>> spots(given[1]);
  require(own.count == 1, "one footprint is placed at a time");
  Footprint placed = *own.begin();
  double least = given[4].number();
  for (int at = 0; at < spots.count; ++at) {
    std::copy_n(spots.begin()[at].data(), 2, placed.centre);
    double room = INFINITY;
    for (const Footprint& area : areas) room = std::min(room, -placed.overhang(area));
    for (auto each = obstacles.begin(); each != obstacles.end() && room >= least; ++each)
      room = std::min(room, placed.gap(*each));
    if (room >= least) return Object::build("(id)", at, room);
  }
  return none();
}

Object sparse_product(const Object& given) {
  Array<const int> columns(given[0]);
  Array<const float> cells(given[1]), states(given[3]);
  Array<float> product(given[4]);
  Py_ssize_t rows = given[2].integer();
  require(rows > 0 && rows % LANES == 0 && columns.size() == cells.size() && states.size() == product.size() &&
              (states.size() == rows || states.size() == rows * STATES),
          "the states do not fit the matrix");
  Sparse matrix{columns.data(), cells.data(), rows, cells.size() / rows};
  (states.size() == rows ? multiply_one : multiply_many)(matrix, states.data(), product.data());
  return none();
}

Object project(const Object& given) {
  Array<double> covariance(given[0]), gain(given[3]);
  Array<const double> owed(given[1]), state(given[2]);
  Py_ssize_t size = state.size();
  require(covariance.size() == size * size && owed.size() == size && gain.size() == size,
          "the state does not fit the covariance");
  settle_and_project(covariance.data(), owed.data(), state.data(), gain.data(), size);
  return none();
}

template <Object (*function)(const Object&)>
PyObject* guarded(PyObject*, PyObject* arguments) {
  try {
    return function(Object::borrowed(arguments)).release();
  } catch (const Raised&) {
    return nullptr;
  } catch (const std::bad_alloc&) {
    return PyErr_NoMemory();
  } catch (const std::exception& error) {
    return PyErr_Format(PyExc_ValueError, "%s", error.what());
  }
}

PyMethodDef functions[] = {
    {"search", guarded<search>, METH_VARARGS, nullptr},
    {"reached", guarded<reached>, METH_VARARGS, nullptr},
    {"marginals", guarded<marginals>, METH_VARARGS, nullptr},
    {"parting", guarded<parting>, METH_VARARGS, nullptr},
    {"outline", guarded<outline>, METH_VARARGS, nullptr},
    {"gaps", guarded<pairwise<&Footprint::gap>>, METH_VARARGS, nullptr},
    {"overhangs", guarded<pairwise<&Footprint::overhang>>, METH_VARARGS, nullptr},
    {"supports", guarded<supports>, METH_VARARGS, nullptr},
    {"free_spot", guarded<free_spot>, METH_VARARGS, nullptr},
    {"sparse_product", guarded<sparse_product>, METH_VARARGS, nullptr},
    {"project", guarded<project>, METH_VARARGS, nullptr},
    {},
};

PyModuleDef module = {PyModuleDef_HEAD_INIT, "csl_ros._kernel", nullptr, -1, functions, {}, {}, {}, {}};

}  // namespace

PyMODINIT_FUNC PyInit__kernel() { return PyModule_Create(&module); }
