"""`@kernel`: a plain function that compiled code may call.

With `njit`, every function is optimised and turned into machine code together with all that it
calls, so an engine is compiled once for each level of its call tree. Here a kernel is only lowered
to a fragment of LLVM code. An entry point links its fragments and optimises them once, as a whole
program, which compiles faster and runs faster.
"""

import inspect
import re
from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite.binding import Linkage, parse_bitcode
from llvmlite.ir import ArrayType
from numba.core import (
    cgutils,
    codegen,
    compiler,
    compiler_machinery,
    errors,
    imputils,
    ir,
    registry,
    typed_passes,
    types,
    typing,
)
from numba.extending import lower_builtin

from . import fragments
from .fingerprints import fingerprint
from .fragments import Fragment

Kernel = Callable[..., Any]
KernelT = TypeVar("KernelT", bound=Kernel)

# These arguments are marked noalias. Otherwise LLVM would reload them after every write to an int8.
UNSHARED = re.compile(r"arg\.(content|out)(\.\d+)?")


class KernelError(Exception):
    """A kernel cannot be compiled. Numba would retry and wrap its own errors at every level of calls."""


def kernel(function: KernelT) -> KernelT:
    """Mark a function as a kernel, so that compiled code can call it. In Python it stays a plain function.

    A kernel works on the records and arrays that it is given, and its indexing is not checked. It cannot
    allocate, call itself, or use negative indices. The compiler assumes that parameters named `content` or
    `out` are not aliased: memory that a kernel writes through one of them must not also be accessed through
    another parameter.
    """
    parameters = inspect.signature(function)
    lowered: dict[tuple[Any, ...], Fragment] = {}

    class Template(typing.templates.AbstractTemplate):
        key = function
        generic = staticmethod(function)  # Numba quotes this in its error messages.

        def apply(self, args: tuple[Any, ...], kws: dict[str, Any]) -> Any:
            call = parameters.bind(*args, **kws)
            call.apply_defaults()
            arg_types = tuple(_widen(self.context, arg) for arg in call.args)
            if arg_types not in lowered:
                name = f"{function.__name__}_{fingerprint(function, arg_types)}"
                lowered[arg_types] = fragments.find(name) or _lower(name, function, arg_types)
            return typing.signature(lowered[arg_types].return_type, *arg_types).replace(pysig=parameters)

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _call(context, builder, lowered[signature.args].name, signature, args)

    function._numba_type_ = types.Function(Template)  # type: ignore[attr-defined]
    return function


def _widen(context: Any, arg: Any) -> Any:
    """Literals, enums and small integers all become int64, so that each kernel is lowered once."""
    arg = types.unliteral(arg) if isinstance(arg, types.Type) else context.resolve_value_type(arg)
    if isinstance(arg, types.Integer | types.IntEnumMember) and arg != types.uint64:
        return types.int64
    return arg


def _call(context: Any, builder: Any, name: str, signature: Any, args: Any) -> Any:
    context.active_code_library.callees.append(name)
    convention, result_type = context.call_conv, signature.return_type
    kind = convention.get_function_type(result_type, signature.args)
    callee = cgutils.get_or_insert_function(builder.module, kind, name)
    status, result = convention.call_function(builder, callee, result_type, signature.args, args)
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return imputils.fix_returning_optional(context, builder, signature, status, result)


def _lower(name: str, function: Kernel, arg_types: tuple[Any, ...]) -> Fragment:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt = False
    flags.error_model = "numpy"
    typing_context, target = registry.cpu_target.typing_context, registry.cpu_target.target_context
    library = _OneKernel(target.codegen(), function.__qualname__)
    try:
        result = compiler.compile_extra(
            typing_context, target, function, arg_types, None, flags, {}, library, _KernelCompiler
        )
    except errors.NumbaError as fault:
        raise KernelError(f"{function.__qualname__} cannot be compiled: {fault}") from None
    bitcode = library.exporting(result.fndesc.mangled_name, name)
    fragment = Fragment(name, result.signature.return_type, bitcode, tuple(dict.fromkeys(library.callees)))
    # A very large constant is compiled in as its address, which holds only in this process.
    return fragments.keep(fragment, on_disk=not library.has_dynamic_globals)


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class _UnsignedIndices(compiler_machinery.FunctionPass):
    """Kernels never index from the end, so no access need test for a negative index."""

    _name = "wartable_unsigned_indices"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for node, call in list(state.calltypes.items()):
            indexes = isinstance(node, ir.SetItem) or getattr(node, "op", None) == "getitem"
            if indexes and isinstance(call.args[0], types.Array) and isinstance(call.args[1], types.Integer):
                del state.calltypes[node]
                state.calltypes[node] = call.replace(args=(call.args[0], types.uintp, *call.args[2:]))
        return True


class _KernelCompiler(compiler.Compiler):
    def define_pipelines(self) -> list[Any]:
        passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_UnsignedIndices, typed_passes.NopythonRewrites)
        passes.finalize()
        return [passes]


class _Library(codegen.JITCodeLibrary):
    def __init__(self, generator: Any, name: str) -> None:
        super().__init__(generator, name)
        self.callees: list[str] = []

    def hide_all_but(self, exported: set[str]) -> None:
        for function in self.get_defined_functions():
            if function.name not in exported:
                function.linkage = Linkage.internal


def _annotate(argument: Any) -> None:
    """Tell the optimiser what Numba does not."""
    if not argument.type.is_pointer:
        return
    if UNSHARED.fullmatch(argument.name):
        argument.add_attribute("noalias")
    if argument.name.startswith("arg.") and isinstance(argument.type.pointee, ArrayType):
        # A record's fields are all safe to read, so a test of two needs no branch between them.
        argument.attributes.dereferenceable = argument.type.pointee.count


class _OneKernel(_Library):
    """What becomes a fragment: it is not optimised, and never run as it is."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            for argument in function.args:
                _annotate(argument)
        super().add_ir_module(module)

    def exporting(self, numbas_name: str, name: str) -> bytes:
        """Its bitcode, with those of Numba's helpers that it uses. Their names differ between processes."""
        for helper in dict.fromkeys(self._linking_libraries):
            self._final_module.link_in(helper._get_module_for_linking(), preserve=True)
        self.get_function(numbas_name).name = name
        self.hide_all_but({name})
        self._finalize_dynamic_globals()
        self._finalized = True
        return self._final_module.as_bitcode()


class _Program(_Library):
    """An entry point with every fragment that it reaches."""

    def finalize(self) -> None:
        self._exported = {function.name for function in self.get_defined_functions()}
        for fragment in fragments.reached_from(self.callees):
            self._final_module.link_in(parse_bitcode(fragment.bitcode))
        super().finalize()

    def _optimize_final_module(self) -> None:
        self.hide_all_but(self._exported)
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class WholeProgram(compiler.Compiler):
    """The `pipeline_class` of an entry point that calls kernels."""

    def compile_extra(self, function: Kernel) -> Any:
        self.state.library = _Program(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)
