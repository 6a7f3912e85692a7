PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

# .venv brings its own ROS, which must not mix with one that the shell has sourced.
unexport AMENT_PREFIX_PATH CMAKE_PREFIX_PATH COLCON_PREFIX_PATH LD_LIBRARY_PATH PYTHONPATH
unexport RMW_IMPLEMENTATION _ROS_WHEELS_BOOTSTRAP_COMPLETE
export ROS_AUTOMATIC_DISCOVERY_RANGE := LOCALHOST

.PHONY: demo test lint install parameters

demo: install
	$(BIN)/csl demo

# The node tests mostly wait, so three workers suit even two cores.
test: lint
	$(BIN)/pytest --numprocesses 3

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

parameters: install
	$(BIN)/python -m csl_ros.nodes.parameter_page > docs/parameters.md

install: $(INSTALLED)

# Python sources are used in place. These are generated or copied; the folders notice a deletion.
$(INSTALLED): pyproject.toml setup.py CMakeLists.txt package.xml \
		msg srv $(wildcard msg/* srv/* launch/* config/* resource/*)
	@echo "Installing into .venv and generating the messages. This takes a few minutes."
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
