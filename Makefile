# make              the package, in dist/. With DEV=1 it builds in seconds: not minified, no declarations,
#                   no engine for relaxed SIMD unless RELAXED=1, and no `tensorscope/core` unless CORE=1
# make site         the playground as static files, in build/site/
# make run          serves it on localhost. PORT=8080 chooses the port
# make test         test-native, -node, -browser and -package. ONLY=word keeps the files with that in their path
# make lint         lint-c, -js and -python. ONLY=word narrows clang-tidy and ESLint
# make format       rewrites the sources in the project's style
# make fuzz-parsers   fuzzes every parser for FUZZ_SECONDS. ONLY=word chooses targets
# make bench        races the peers
# make networks     has real TensorFlow (PYTHON=...) write the models for the race against LiteRT.js
# make sweep        times every op and its gradient beside TensorFlow (PYTHON=...). ONLY=pattern chooses cases
# make size         what a page downloads
# make fuzz, make soak, make coverage, make accuracy: see docs/evidence.md
# make record       asks real TensorFlow (PYTHON=...) for the answers in tests/recorded/. ONLY=family
# make record-graphs   the same for graph files, and checks that TensorFlow runs what is exported
# make record-saved-models   the same for SavedModels and checkpoints

CORES := $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(CORES)
endif
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: package site run test test-native test-node test-browser test-package fuzz-parsers \
  fuzz coverage accuracy soak lint lint-c lint-js lint-python format bench networks sweep size record record-graphs clean FORCE

find = $(sort $(shell find $(wildcard $1) -name node_modules -prune -o -type f -name '$2' -print))
only = $(if $(ONLY),$(foreach file,$1,$(if $(findstring $(ONLY),$(file)),$(file))),$1)
# Rewrites the target only when the text differs, so that what depends on it rebuilds only then.
remember = @mkdir -p $(@D); echo '$1' | cmp -s - $@ || echo '$1' >$@

C_SOURCES := $(call find,src,*.c)
CXX_SOURCES := $(call find,src,*.cpp)
C_FILES := $(call find,src tests,*.[ch]) $(CXX_SOURCES)
BOUNDARY := build/generated/boundary.ts
TS_SOURCES := $(call find,js web,*.ts) $(BOUNDARY)
WEB_SOURCES := $(call find,web,*) scripts/site.mjs

FLAVOUR := $(if $(filter 1,$(DEV)),dev,release)
NODE_MODULES := node_modules/.package-lock.json
NPM_INSTALL := npm install --no-save --include=dev --ignore-scripts --prefer-offline --no-audit --no-fund
BIN := node_modules/.bin
EMCC := build/emcc
CLANG ?= clang
PYTHON ?= python3

CCACHE := $(shell command -v ccache)
export CCACHE_COMPILERTYPE := clang
export CCACHE_COMPILERCHECK := content
export CCACHE_DEPEND := 1
export CCACHE_NOHASHDIR := 1

# Integers wrap and floats round at each step, as TensorFlow's do.
COMMON_FLAGS := -Isrc -fwrapv -ffp-contract=off -Wall -Wextra -Werror -Wno-missing-field-initializers
C_FLAGS := -std=c11 $(COMMON_FLAGS)

package: build/bundle.stamp dist/tensorscope-python.zip $(if $(filter release,$(FLAVOUR)),dist/types/js/index.d.ts dist/site/reference.html)

# ---- Set-up

# Made again if the compiler that it launches has gone, as when the cache is emptied.
EMCC_IS_THERE := $(shell test -x "$$(sed -n 's/^exec "\([^"]*\)".*/\1/p' $(EMCC) 2>/dev/null)" && echo yes)

$(EMCC): scripts/toolchain.sh $(if $(EMCC_IS_THERE),,FORCE)
	@sh scripts/toolchain.sh $@

$(NODE_MODULES): package-lock.json
	$(NPM_INSTALL)
	@touch $@

# What the tests and linters run. The script installs those that are missing.
export PATH := $(CURDIR)/build/tools:$(PATH)
export NEWEST_NODE ?= $(shell test -x build/tools/newest-node && echo $(CURDIR)/build/tools/newest-node)
tools-native: TOOLS := clang
tools-node: TOOLS := newest-node
tools-browser: TOOLS := chromium firefox rsvg-convert
tools-package: TOOLS := chromium firefox webkit newest-node
tools-lint: TOOLS := clang-format clang-tidy
tools-python: TOOLS := ruff mypy
tools-%: FORCE
	@CLANG='$(CLANG)' sh scripts/test-tools.sh $(TOOLS)

clean:
	rm -rf build dist

# ---- The engine. Nothing refers to an op's file by name, so objects are linked directly: an archive
# would drop them.

WASM_FLAGS := -msimd128 -mnontrapping-fptoint -mbulk-memory
WASM_OBJECTS := $(patsubst %,build/wasm/%.o,$(C_SOURCES) $(CXX_SOURCES))
# The relaxed engine differs only in its kernels.
plain_OBJECTS := $(WASM_OBJECTS)
relaxed_OBJECTS := $(patsubst build/wasm/src/kernels/%,build/relaxed/src/kernels/%,$(WASM_OBJECTS))
# The engines of `tensorscope/core` leave out every folder that is named `extra`.
without_extra = $(foreach file,$1,$(if $(findstring /extra/,$(file)),,$(file)))
ENGINES := plain $(if $(filter release,$(FLAVOUR))$(filter 1,$(RELAXED)),relaxed)
ENTRIES := tensorscope $(if $(filter release,$(FLAVOUR))$(filter 1,$(CORE)),tensorscope-core)
# A glue has the name of its .wasm file in dist/, because it holds that address and users' bundlers follow it.
GLUES := $(foreach engine,$(ENGINES),$(ENTRIES:%=build/$(FLAVOUR)/$(engine)/%.mjs))
CXX_FLAGS := -std=c++20 $(COMMON_FLAGS) -fno-rtti -fno-exceptions -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0
FOR_SPEED := -O2
# Even at -Oz, partial redundancy elimination copies code into branches.
FOR_SIZE := -Oz -DNDEBUG -mllvm -enable-pre=false -mllvm -enable-load-pre=false
OPTIMISE = $(if $(filter src/kernels/%,$<),$(FOR_SPEED),$(FOR_SIZE))

DIRECT_EXPORTS := $(shell sed -n 's/^DIRECT.\([a-z_]*\),.*/_\1/p' src/bindings/exports.h | paste -s -d, -)

# The data follows the stack, and an address below 1 MB takes a byte less in the code.
# emmalloc is smaller, but hands out a block that does not fit when its end would lie past 4 GB.
LINK_FLAGS := $(WASM_FLAGS) --no-entry -lembind -fno-rtti -fno-exceptions -sDYNAMIC_EXECUTION=0 \
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=instantiateWasm \
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sABORTING_MALLOC=0 -sSTACK_SIZE=960KB -Wl,--stack-first \
  -sEMBIND_STD_STRING_IS_UTF8=0 -sTEXTDECODER=2 -sPOLYFILL=0 \
  -sMALLOC=dlmalloc --js-library src/base/host_math.js --js-library src/session/plan/loop_code.js \
  -sEXPORTED_FUNCTIONS=$(DIRECT_EXPORTS) -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAP32,HEAPU32,HEAPF64
WASM_FEATURES := $(addprefix --enable-,simd relaxed-simd threads bulk-memory nontrapping-float-to-int)
LINK_FLAGS_dev := -O1 --profiling-funcs
# Left alone, Binaryen merges each microkernel into its only caller, where V8 then spills its registers.
# The lowest addresses are the far end of the stack, so offsets may be folded into loads and stores.
# -Oz would also link a slower memcpy.
LINK_FLAGS_release := -Os \
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40,--low-memory-unused,--gufa,-Oz

build/wasm/%.c.o: %.c $(EMCC) build/wasm/flags
	@mkdir -p $(@D); echo "emcc $<"
	@$(CCACHE) $(EMCC) $(C_FLAGS) $(WASM_FLAGS) $(OPTIMISE) -MMD -MP -c $< -o $@

build/wasm/src/base/parallel.c.o: private WASM_FLAGS += -matomics

build/relaxed/%.c.o: %.c $(EMCC) build/wasm/flags
	@mkdir -p $(@D); echo "emcc $< (relaxed)"
	@$(CCACHE) $(EMCC) $(C_FLAGS) $(WASM_FLAGS) -mrelaxed-simd $(OPTIMISE) -MMD -MP -c $< -o $@

build/wasm/%.cpp.o: %.cpp $(EMCC) build/wasm/flags
	@mkdir -p $(@D); echo "emcc $<"
	@$(CCACHE) $(EMCC) $(CXX_FLAGS) $(WASM_FLAGS) $(OPTIMISE) -MMD -MP -c $< -o $@

build/wasm/flags: FORCE
	$(call remember,$(C_FLAGS) $(CXX_FLAGS) $(WASM_FLAGS) $(FOR_SPEED) $(FOR_SIZE))

build/$(FLAVOUR)/inputs: FORCE
	$(call remember,$(LINK_FLAGS) $(LINK_FLAGS_$(FLAVOUR)) $(WASM_OBJECTS))

build/$(FLAVOUR)/plain/tensorscope.mjs: $(plain_OBJECTS)
build/$(FLAVOUR)/relaxed/tensorscope.mjs: $(relaxed_OBJECTS)
build/$(FLAVOUR)/plain/tensorscope-core.mjs: $(call without_extra,$(plain_OBJECTS))
build/$(FLAVOUR)/relaxed/tensorscope-core.mjs: $(call without_extra,$(relaxed_OBJECTS))
$(GLUES): build/$(FLAVOUR)/inputs $(call find,src,*.js)
	@mkdir -p $(@D); echo "link $@"
	@$(EMCC) $(LINK_FLAGS) $(LINK_FLAGS_$(FLAVOUR)) $(filter %.o,$^) -o $@
ifeq ($(FLAVOUR),release)
	@node scripts/order-functions.mjs $(@:.mjs=.wasm)
	@build/wasm-opt $(WASM_FEATURES) --reorder-functions-by-name $(@:.mjs=.wasm) -o $(@:.mjs=.wasm)
endif

# ---- The package

# TypeScript reads the core's offsets, constants and function types from this, so tsc and ESLint need it too.
$(BOUNDARY): src/bindings/layout.h scripts/boundary.mjs $(EMCC)
	@mkdir -p $(@D); echo "generate $@"
	@$(EMCC) $(C_FLAGS) -Wno-unused -x c -fsyntax-only -MMD -MP -MT $@ -MF $@.d -Xclang -ast-dump=json $< >$@.json
	@node scripts/boundary.mjs $@ <$@.json

build/bundle.inputs: FORCE
	$(call remember,$(GLUES) $(TS_SOURCES) $(WEB_SOURCES))

build/bundle.stamp: $(GLUES) $(TS_SOURCES) $(WEB_SOURCES) build/bundle.inputs \
    $(wildcard scripts/*.mjs) $(NODE_MODULES) $(if $(wildcard dist/node.js),,FORCE)
	node scripts/bundle.mjs $(if $(filter dev,$(FLAVOUR)),--dev) $(GLUES)
	@touch $@

dist/types/js/index.d.ts: $(TS_SOURCES) tsconfig.json scripts/tsconfig.types.json $(NODE_MODULES)
	@rm -rf dist/types
	$(BIN)/tsc -p scripts/tsconfig.types.json

# It takes seconds, so a change to the playground alone does not make it again.
build/reference/reference.html: $(TS_SOURCES) $(C_SOURCES) $(call find,scripts/reference web/reference,*) \
    web/theme.css | build/bundle.stamp
	node scripts/reference/page.mjs $(@D)

dist/site/reference.html: build/reference/reference.html build/bundle.stamp
	@cp build/reference/* $(@D)

# Reading the types takes seconds, so a quick build keeps the table that it has. Touch the script to renew it.
build/python/signatures.json: scripts/python/signatures.mjs $(if $(filter release,$(FLAVOUR)),$(TS_SOURCES)) | build/bundle.stamp
	@mkdir -p $(@D)
	node $< $@

dist/tensorscope-python.zip: build/python/signatures.json $(call find,python,*.py) scripts/python/archive.mjs build/bundle.stamp
	@node scripts/python/archive.mjs $(if $(filter release,$(FLAVOUR))$(filter 1,$(PYC)),--compile) $< $@ dist/site/$(@F)

# Pyodide is in the site, but not in dist/: it would weigh on every installation.
PYODIDE_FILES := pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip
site: dist/site/reference.html dist/tensorscope-python.zip
	@rm -rf build/site && cp -R dist/site build/site
	@mkdir build/site/pyodide && cp $(PYODIDE_FILES:%=node_modules/pyodide/%) build/site/pyodide

run: package dist/site/reference.html
	@node dist/cli.js serve $(if $(PORT),--port $(PORT))

size: package
	@node scripts/size.mjs

# The benchmark's peers and the users' bundlers are installed apart, so that a plain build needs neither.
tests/%/$(NODE_MODULES): tests/%/package.json
	cd tests/$* && $(NPM_INSTALL)
	@touch $@

networks:
	$(PYTHON) tests/bench/make_networks.py build/networks

bench: package tests/bench/$(NODE_MODULES)
	node tests/bench/run.mjs $(ARGS)
	$(if $(ARGS),,node dist/cli.js python tests/bench/tiny_op.py)

sweep: package
	node tests/bench/sweep/run.mjs --python $(PYTHON) --only '$(ONLY)' $(ARGS)

# ---- Tests

# Each way of building the core natively has a folder of its own.
NATIVE := build/native
SANITIZE := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
NATIVE_FLAGS := $(SANITIZE)
TEST_SUPPORT := tests/native/allocator.c $(wildcard tests/native/random/*.c)
NATIVE_OBJECTS := $(patsubst %,$(NATIVE)/%.o,$(C_SOURCES) $(TEST_SUPPORT))
NATIVE_TESTS := $(patsubst %.c,$(NATIVE)/%,$(call only,$(wildcard tests/native/*_test.c)))
NATIVE_LINK = $(CLANG) $(NATIVE_FLAGS) -Wl,--wrap=malloc $^ -lm -pthread -o $@
JS_TESTS := $(call only,$(call find,tests,*.test.mjs))
# A test file that hangs fails after this long, and the others go on.
FILE_TIMEOUT_MS := 600000
node_test = $(if $1,node $(if $(ENGINE),--import ./tests/support/force-engine.mjs) --enable-source-maps \
  --test --test-reporter=spec --test-timeout=$(FILE_TIMEOUT_MS) $2 $1)
export ASAN_OPTIONS := allocator_may_return_null=1:quarantine_size_mb=16
export UBSAN_OPTIONS := print_stacktrace=1

$(NATIVE)/%.c.o: %.c $(NATIVE)/flags
	@mkdir -p $(@D); echo "clang $<"
	@$(CCACHE) $(CLANG) $(C_FLAGS) $(NATIVE_FLAGS) -MMD -MP -c $< -o $@

$(NATIVE)/flags: FORCE | tools-native
	$(call remember,$(CLANG) $(C_FLAGS) $(NATIVE_FLAGS))

$(NATIVE)/%_test: $(NATIVE)/%_test.c.o $(NATIVE_OBJECTS)
	@$(NATIVE_LINK)

$(NATIVE)/fuzzer: $(NATIVE)/tests/native/fuzz.c.o $(NATIVE_OBJECTS)
	@$(NATIVE_LINK) -fsanitize=fuzzer

$(NATIVE)/%_test.run: $(NATIVE)/%_test FORCE
	$<

test: test-native test-node test-browser test-package

test-native: $(NATIVE_TESTS:%=%.run)

test-node: package tools-node
	@$(call node_test,$(filter-out tests/browser/% tests/package/%,$(JS_TESTS)))

# Node would leave one core free, and a browser's tests spend much of their time waiting.
test-browser: package site tools-browser
	@$(call node_test,$(filter tests/browser/%,$(JS_TESTS)),--test-concurrency=$(CORES))

test-package: package tests/package/$(NODE_MODULES) dist/types/js/index.d.ts tools-package
	@$(call node_test,$(filter tests/package/%,$(JS_TESTS)))

fuzz-parsers: package
	node tests/fuzz/run.mjs --seconds $(or $(FUZZ_SECONDS),600) --only '$(ONLY)' $(ARGS)

record:
	$(PYTHON) tests/recorder/record.py $(ONLY)
	$(if $(ONLY),,$(PYTHON) tests/recorder/optimizers.py)
	$(if $(ONLY),,$(PYTHON) tests/recorder/control_cases.py)
	$(if $(ONLY),,$(PYTHON) tests/recorder/datasets.py)
	$(if $(ONLY),,$(PYTHON) tests/recorder/image_files.py)
	$(if $(ONLY),,$(PYTHON) tests/recorder/record_keras.py)

record-graphs: package
	$(PYTHON) tests/recorder/graph_files.py

record-saved-models: package
	$(PYTHON) tests/recorder/saved_models.py
	node tests/saved-models/write-exports.mjs build/exports
	$(PYTHON) tests/recorder/saved_models.py build/exports

# ---- Evidence that takes longer to gather. docs/evidence.md has the results.

FUZZ_SECONDS ?= 600
FUZZ := build/fuzz$(BITS)
# Comparisons are not traced: most are the kernels' own, and that would halve the speed.
FUZZ_FLAGS := $(SANITIZE) -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp \
  $(if $(filter 32,$(BITS)),-m32 -msse2 -mfpmath=sse)

fuzz:
	@$(MAKE) NATIVE=$(FUZZ) NATIVE_FLAGS='$(FUZZ_FLAGS)' $(FUZZ)/fuzzer
	@mkdir -p build/corpus
	$(FUZZ)/fuzzer build/corpus -artifact_prefix=$(FUZZ)/ -max_total_time=$(FUZZ_SECONDS) -timeout=120 \
	  -max_len=272 -len_control=0 -print_final_stats=1 $(ARGS)

coverage:
	@rm -f build/coverage/*.profraw
	@LLVM_PROFILE_FILE=build/coverage/%p.profraw $(MAKE) NATIVE=build/coverage \
	  NATIVE_FLAGS='-O1 -fprofile-instr-generate -fcoverage-mapping' test-native
	@llvm-profdata merge build/coverage/*.profraw -o build/coverage/profile
	@llvm-cov export -summary-only -instr-profile=build/coverage/profile \
	  build/coverage/tests/native/random_programs_test src | node scripts/coverage.mjs

accuracy:
	@ULP_STRIDE=$(or $(ULP_STRIDE),1) $(MAKE) NATIVE=build/accuracy$(FUSED) \
	  NATIVE_FLAGS='-O2 $(if $(FUSED),-mfma)' test-native ONLY=accuracy \
	  C_SOURCES='$(filter src/base/% src/kernels/%,$(C_SOURCES))' TEST_SUPPORT=tests/native/allocator.c

soak: FILE_TIMEOUT_MS := 7200000
soak: package $(NATIVE)/tests/native/random_programs_test
	PROGRAMS=0 FAILING_PROGRAMS=1000 $(NATIVE)/tests/native/random_programs_test
	SOAK=1 $(call node_test,$(wildcard tests/endurance/*.test.mjs))

# ---- Style

PRETTIER := $(BIN)/prettier --cache --log-level warn

build/tidy/%.ok: % $(filter %.h,$(C_FILES)) .clang-tidy | tools-lint
	@mkdir -p $(@D); echo "clang-tidy $<"
	@clang-tidy --quiet $< -- $(C_FLAGS) -fno-caret-diagnostics
	@touch $@

lint: lint-c lint-js lint-python

lint-python: tools-python
	ruff check --quiet
	ruff format --check --quiet
	mypy

lint-c: $(patsubst %,build/tidy/%.ok,$(call only,$(C_SOURCES))) tools-lint
	@clang-format --dry-run --Werror $(C_FILES)

lint-js: $(NODE_MODULES) $(BOUNDARY)
	$(PRETTIER) --check .
	$(BIN)/tsc
	$(BIN)/eslint --max-warnings 0 --no-warn-ignored \
	  $(if $(ONLY),--pass-on-no-patterns $(call only,$(call find,js web tests scripts,*[.m][jt]s)),.)

build/format.stamp: $(C_FILES) .clang-format | tools-lint
	@clang-format -i $(if $(filter .clang-format,$?),$(C_FILES),$?)
	@mkdir -p $(@D); touch $@

format: build/format.stamp $(NODE_MODULES) tools-python
	@ruff format --quiet
	@$(PRETTIER) --write .

-include $(if $(wildcard build),$(call find,build,*.d))
