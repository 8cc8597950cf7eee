/* The parts of the module. python/segcast/_native.pyi lists what they define. */
#ifndef SEGCAST_PYTHON_MODULE_H
#define SEGCAST_PYTHON_MODULE_H

#include <nanobind/nanobind.h>

void define_scenes(nanobind::module_ &module);
void define_casts(nanobind::module_ &module);
void define_sight(nanobind::module_ &module);
void define_isovists(nanobind::module_ &module);
void define_geometry(nanobind::module_ &module);
void define_worlds(nanobind::module_ &module);

#endif
