"""`@kernel`: a plain function that compiled code may call.

With `njit`, every function is optimised and turned into machine code together with all that it
calls, so an engine is compiled once for each level of its call tree. Here a kernel is only lowered
to a fragment of LLVM code. An entry point links its fragments and optimises them once, as a whole
program, which compiles faster and runs faster.
"""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite.binding import Linkage
from numba.core import (
    codegen,
    compiler,
    compiler_machinery,
    errors,
    ir,
    registry,
    typed_passes,
    types,
    typing,
)
from numba.extending import lower_builtin

Kernel = Callable[..., Any]
KernelT = TypeVar("KernelT", bound=Kernel)


class KernelError(Exception):
    """Not one of Numba's own errors, which it would retry and wrap at every level of the call tree."""


def kernel(function: KernelT) -> KernelT:
    """Let compiled code call `function`. Called from Python, it stays the function that it was.

    A kernel works on records and arrays that it is given. It cannot allocate, call itself, or
    index from the end with a negative number.
    """
    parameters = inspect.signature(function)
    lowered: dict[tuple[Any, ...], Any] = {}

    class Template(typing.templates.AbstractTemplate):
        key = function
        generic = staticmethod(function)  # Numba quotes this in its error messages.

        def apply(self, args: tuple[Any, ...], kws: dict[str, Any]) -> Any:
            call = parameters.bind(*args, **kws)
            call.apply_defaults()
            arg_types = tuple(_widen(self.context, arg) for arg in call.args)
            if arg_types not in lowered:
                lowered[arg_types] = _lower(function, arg_types)
            return lowered[arg_types].signature.replace(pysig=parameters)

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        result = lowered[signature.args]
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, signature, args)

    function._numba_type_ = types.Function(Template)  # type: ignore[attr-defined]
    return function


def _widen(context: Any, arg: Any) -> Any:
    """Literals, enums and small integers all become int64, so that each kernel is lowered once."""
    arg = types.unliteral(arg) if isinstance(arg, types.Type) else context.resolve_value_type(arg)
    if isinstance(arg, types.Integer | types.IntEnumMember) and arg != types.uint64:
        return types.int64
    return arg


def _lower(function: Kernel, arg_types: tuple[Any, ...]) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt = False
    flags.error_model = "numpy"
    typing_context, target = registry.cpu_target.typing_context, registry.cpu_target.target_context
    library = _Fragment(target.codegen(), function.__qualname__)
    try:
        return compiler.compile_extra(
            typing_context, target, function, arg_types, None, flags, {}, library, _KernelCompiler
        )
    except errors.NumbaError as fault:
        raise KernelError(f"{function.__qualname__} cannot be compiled: {fault}") from None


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


class _Fragment(codegen.JITCodeLibrary):
    """One kernel's code: not optimised, not linked and never run as it is."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        return self._final_module


class _Program(codegen.JITCodeLibrary):
    """An entry point with every fragment that it reaches."""

    _linking_libraries: list[Any]

    def finalize(self) -> None:
        self._exported = {function.name for function in self.get_defined_functions()}
        reached = list(dict.fromkeys(self._linking_libraries))
        for library in reached:
            if isinstance(library, _Fragment):
                reached += [each for each in dict.fromkeys(library._linking_libraries) if each not in reached]
        # Numba's own helpers are linked only if already called, so they come last.
        self._linking_libraries = sorted(reached, key=lambda each: not isinstance(each, _Fragment))
        super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self.get_defined_functions():
            if function.name not in self._exported:
                function.linkage = Linkage.internal
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class WholeProgram(compiler.Compiler):
    """The `pipeline_class` of an entry point that calls kernels."""

    def compile_extra(self, function: Kernel) -> Any:
        self.state.library = _Program(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)
