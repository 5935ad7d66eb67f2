import signal

# A shell's background job ignores Ctrl-C, and `nohup` a hang-up. So would the commands that the tests stop.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
