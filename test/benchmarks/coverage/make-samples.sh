#!/bin/bash
# Runs on a desktop of the larger image. Writes a file into the folder $1 for each type that needs a
# real application to be valid. $2 is a word that each document holds, and $3 an ffmpeg source of pictures.
set -euo pipefail
mkdir -p "$1"
cd "$1"

cat >sample.html <<END
<!doctype html><meta charset="utf-8"><title>$2</title>
<h1>$2 in the allotment</h1><p>Sow the $2 in May, and water them twice a week.</p>
<p>The society meets on Tuesdays.</p><p>Bring gloves.</p>
<p>References</p><p>Wren, A. (199${#2}). $2. Allotment Press.</p>
<table border="1"><tr><td>Crop</td><td>Rows</td></tr><tr><td>$2</td><td>${#2}</td></tr></table>
END
# The sheet takes the name of this file, and scorers ask for Sheet1.
printf 'Crop,Rows\n%s,%s\nLeeks,3\n' "$2" "${#2}" >Sheet1.csv

slide="<draw:page><draw:frame svg:x='3cm' svg:y='3cm' svg:width='20cm' svg:height='4cm'>
  <draw:text-box><text:p>$2 in the allotment</text:p></draw:text-box></draw:frame></draw:page>"
odf=urn:oasis:names:tc:opendocument:xmlns
cat >sample.fodp <<END
<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="$odf:office:1.0" xmlns:draw="$odf:drawing:1.0" xmlns:text="$odf:text:1.0"
  xmlns:svg="$odf:svg-compatible:1.0" office:version="1.2"
  office:mimetype="application/vnd.oasis.opendocument.presentation">
<office:body><office:presentation>$slide$slide$slide</office:presentation></office:body></office:document>
END

convert() {
  local source=$1
  shift
  for type; do soffice --headless --convert-to "$type" "$source"; done
}
soffice --headless --infilter='HTML (StarWriter)' --convert-to odt sample.html
convert sample.odt docx doc pdf
convert Sheet1.csv xlsx xls ods
convert sample.fodp pptx ppt odp

encode() { ffmpeg -loglevel error -f lavfi "$@"; }
for type in png jpg jpeg gif webp; do encode -i "$3=size=640x480" -frames:v 1 "sample.$type"; done
tone="sine=frequency=${#2}00"
for type in wav mp3; do encode -i "$tone" -t 5 "sample.$type"; done
encode -i "$3=size=320x240:rate=5" -f lavfi -i "$tone" -t 60 -pix_fmt yuv420p sample.mp4

gimp --no-interface --no-fonts --batch '(let* ((image (car (gimp-file-load 1 "sample.png" "sample.png"))))
  (gimp-xcf-save 0 image (car (gimp-image-get-active-drawable image)) "sample.xcf" "sample.xcf"))' \
  --batch '(gimp-quit 0)'
