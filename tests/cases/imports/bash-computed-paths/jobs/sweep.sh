echo swept
