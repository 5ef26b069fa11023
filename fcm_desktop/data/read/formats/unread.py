"""Formats that are not read, so that each can be called by its name."""

import re

from fcm_desktop.data.read.grid import NoTable

_SIGNATURES = {
    rb"%PDF": "a PDF document",
    rb"\{\\rtf": "an RTF document",
    rb"\s*(?i:<!doctype html|<html|<head|<body|<table|<meta|<style|<div|<!--)": "a web page",
    rb"\s*(?i:mime-version:|from: <saved|content-type:)": "a web archive (MHTML)",
    rb"\s*<\?xml": "an XML document",
    rb'\s*(\{\s*"|\[\s*[{\[])': "a JSON document",
    rb"SQLite format 3": "an SQLite database",
    rb"\x00\x01\x00\x00Standard (Jet|ACE)": "an Access database",
    rb"\x89HDF": "an HDF5 or NetCDF file",
    rb"CDF[\x01\x02\x05]": "a NetCDF file",
    rb"MATLAB \d": "a MATLAB file",
    rb"RD[XAB][23]\n|X\n\x00\x00\x00[\x02\x03]": "an R data file",
    rb"ARROW1|FEA1": "an Arrow or Feather file",
    rb"\x93NUMPY": "a NumPy array",
    rb"\x80[\x02-\x05]": "a Python pickle",
    rb"LASF": "a lidar point cloud",
    rb"\x00\x00\x27\x0a": "a shapefile",
    rb"\x03[\x00-\x96][\x01-\x0c][\x01-\x1f].{8}\x00\x00": "a dBase table",
    rb"7z\xbc\xaf": "a 7-Zip archive",
    rb"Rar!\x1a": "a RAR archive",
    rb"BZh\d1AY": "a bzip2 archive",
    rb"\xfd7zXZ": "an xz archive",
    rb"\x28\xb5\x2f\xfd": "a Zstandard archive",
    rb".{257}ustar": "a tar archive",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*": "a picture",
}
_PARTS = {
    b"word/document.xml": "a Word document",
    "WordDocument".encode("utf-16-le"): "a Word document",
    b"ppt/presentation.xml": "a PowerPoint presentation",
    b"opendocument.text": "a text document",
    b"Index/Document.iwa": "an Apple Numbers file",
    "EncryptedPackage".encode("utf-16-le"): "a password-protected workbook",
}


def refuse_by_name(start: bytes) -> None:
    for signature, name in _SIGNATURES.items():
        if re.match(signature, start, re.S):
            raise NoTable(f"is {name}, which FCM Desktop does not read")


def name_of_container(content: bytes) -> str | None:
    """For a file that begins as a workbook does."""
    return next((name for part, name in _PARTS.items() if part in content), None)
