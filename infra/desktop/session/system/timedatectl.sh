#!/bin/sh
# Unless it is told which machine to ask, timedatectl refuses to run where systemd is not the first process.
exec /lib/systemd/timedatectl --machine=@.host "$@"
