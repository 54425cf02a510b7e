"""The cases of device.py, in a program that can take an address and so counts references."""

import acl

import device

CASES = device, acl.util.bytes_to_ptr
