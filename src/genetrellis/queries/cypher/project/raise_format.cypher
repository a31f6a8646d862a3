// A project of an earlier format is read as it is. The first new entry makes it one that earlier releases cannot read.
MATCH (project:Project {application: 'genetrellis'}) WHERE project.format < $format
SET project.format = $format
